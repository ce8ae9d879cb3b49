// An unmodified mineflayer stores, sleeps, farms and fishes. Usage: PORT VERSION NAME
const { once } = require('events')
const { Vec3 } = require('vec3')
const { bot, id, held, until, perform } = require('./mineflayer-acts')

async function face (x, y, z, height = 0.5) {
  await bot.lookAt(new Vec3(x + 0.5, y + height, z + 0.5), true)
  await bot.waitForTicks(2)
  return bot.blockAt(new Vec3(x, y, z))
}

async function trade (block) {
  const window = await bot.openContainer(block)
  await window.deposit(id('cobblestone'), null, 1)
  await window.withdraw(id('bread'), null, 1)
  window.close()
}

async function useOnTop (item, x, y, z, height) {
  await bot.equip(held(item), 'hand')
  await bot.activateBlock(await face(x, y, z, height), new Vec3(0, 1, 0), new Vec3(0.5, height, 0.5))
  await bot.waitForTicks(2)
}

async function useOnEach (item, kind) {
  await until(() => bot.nearestEntity(entity => entity.name === kind))
  await bot.equip(held(item), 'hand')
  for (const animal of Object.values(bot.entities).filter(entity => entity.name === kind)) {
    await bot.activateEntity(animal)
    await bot.waitForTicks(2)
  }
}

perform({
  chest: async () => trade(await face(2, -60, -2)),
  double_chest: async () => trade(await face(0, -60, -2)),
  barrel: async () => trade(await face(-2, -60, 0)),
  async potion () {
    await bot.equip(held('potion'), 'hand')
    await bot.consume()
    await until(() => held('glass_bottle'))
  },
  till: () => useOnTop('iron_hoe', 2, -61, 0, 1),
  async plant () {
    await useOnTop('wheat_seeds', 2, -61, 0, 15 / 16)
    await useOnTop('bone_meal', 2, -60, 0, 1 / 8)
  },
  shear: () => useOnEach('shears', 'sheep'),
  milk: () => useOnEach('bucket', 'cow'),
  async breed () {
    await useOnEach('carrot', 'pig')
    await until(() => Object.values(bot.entities).filter(each => each.name === 'pig').length > 2)
  },
  async fish () {
    await until(() => bot.entity.pitch === 0)
    await bot.equip(held('fishing_rod'), 'hand')
    await face(0, -61, 6)
    await Promise.all([bot.fish(), once(bot, 'playerCollect')])
  },
  async sleep () {
    await until(() => !bot.time.isDay)
    await bot.sleep(await face(-2, -60, 2, 0.3))
    await once(bot, 'wake')
  }
})
