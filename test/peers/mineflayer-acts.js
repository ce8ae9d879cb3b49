// Joins an unmodified mineflayer. Arguments: PORT VERSION NAME
// It reads the name of an act from each line of its input, and answers "done".
const readline = require('readline')
const mineflayer = require('mineflayer')

const [port, version, username] = process.argv.slice(2)
const bot = mineflayer.createBot({ host: '127.0.0.1', port: Number(port), version, username })
const lines = readline.createInterface({ input: process.stdin })
const id = name => bot.registry.itemsByName[name].id
const held = name => bot.inventory.items().find(item => item.name === name)

function fail (reason) {
  console.error(reason)
  process.exit(1)
}

async function until (condition) {
  while (!condition()) await new Promise(resolve => setTimeout(resolve, 50))
}

function perform (acts) {
  bot.on('kicked', reason => fail(`kicked: ${JSON.stringify(reason)}`))
  bot.on('error', fail)
  setTimeout(() => fail('timed out'), 150000)
  bot.once('spawn', async () => {
    await bot.waitForChunksToLoad()
    lines.on('close', () => process.exit(0))
    lines.on('line', async name => {
      await acts[name]().catch(fail)
      await bot.waitForTicks(3)
      console.log('done')
    })
    console.log('done')
  })
}

module.exports = { bot, id, held, until, perform }
