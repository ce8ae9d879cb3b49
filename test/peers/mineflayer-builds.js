// An unmodified mineflayer places blocks. An act is "ITEM X Y Z": the point that it clicks.
const { Vec3 } = require('vec3')
const { bot, held, until, perform } = require('./mineflayer-acts')

async function place (line) {
  const [item, ...numbers] = line.split(' ')
  await until(() => held(item))
  await bot.equip(held(item), 'hand')
  const point = new Vec3(...numbers.map(Number))
  await bot.lookAt(point, true)
  await bot.waitForTicks(2)
  const eye = bot.entity.position.offset(0, bot.entity.eyeHeight, 0)
  const block = bot.world.raycast(eye, point.minus(eye).normalize(), 4.5)
  const faces = [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]]
  const options = { delta: point.minus(block.position), forceLook: 'ignore', swingArm: 'right' }
  await bot._placeBlockWithOptions(block, new Vec3(...faces[block.face]), options)
}

perform(new Proxy({}, { get: (_, line) => () => place(line) }))
