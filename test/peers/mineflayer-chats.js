// An unmodified mineflayer gives orders in chat, and waits for the answers. Usage: PORT VERSION NAME
const { bot, until, perform } = require('./mineflayer-acts')

const heard = []
bot.on('chat', (name, text) => name === 'Cairn' && heard.push(text))

async function ask (words, answer) {
  heard.length = 0
  bot.chat(words)
  await until(() => heard.some(text => text.includes(answer)))
}

perform({
  call: () => ask('come here', 'Done'),
  beg: async () => {
    bot.chat(`!give ${bot.username} bread 2`)
    await until(() => bot.inventory.count(bot.registry.itemsByName.bread.id) === 2)
  },
  instruct: async () => {
    await ask('!sethome', 'home at')
    await ask('!protect garden 2', 'will not dig')
    await ask('!addRule("come home at night")', 'Rule 1')
    await ask('!goto 2000 -60 0', 'OK')
  },
  enquire: () => ask('!viewGoals', '1. !goto 2000 -60 0'),
  halt: () => ask('stop', 'Stopped')
})
