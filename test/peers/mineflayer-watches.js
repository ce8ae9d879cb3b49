// Stands until it has seen each kind of entity, or packet. Usage: PORT VERSION NAME...
const { createBot } = require('mineflayer')

const [port, version, ...names] = process.argv.slice(2)
const bot = createBot({ host: '127.0.0.1', port: Number(port), version, username: 'Watcher', auth: 'offline' })
const missing = new Set(names)
const errors = []

function finish () {
  console.log(JSON.stringify({ missing: [...missing], errors }))
  process.exit(0)
}

function see (name) {
  if (missing.delete(name) && !missing.size) setTimeout(finish, 200)
}

bot.once('spawn', () => console.log('joined'))
bot.on('entitySpawn', entity => see(entity.name))
bot.on('error', error => errors.push(error.message))
bot._client.on('explosion', () => see('explosion'))
setTimeout(finish, 20000)
