// An unmodified mineflayer plays through the basic acts. Usage: PORT VERSION NAME
const { once } = require('events')
const { Vec3 } = require('vec3')
const { bot, id, held, until, perform } = require('./mineflayer-acts')

let lives = 0

async function face (name) {
  const block = bot.findBlock({ matching: bot.registry.blocksByName[name].id })
  await bot.lookAt(block.position.offset(0.5, 0.5, 0.5), true)
  await bot.waitForTicks(2)
  return block
}

async function walk (point, arrived) {
  await bot.lookAt(point.offset(0, 1.62, 0), true)
  bot.setControlState('forward', true)
  await until(arrived)
  bot.clearControlStates()
  await bot.waitForTicks(8)
}

async function craft (name, times, table) {
  await bot.craft(bot.recipesFor(id(name), null, 1, table)[0], times, table)
}

const acts = {
  async walk () {
    // From 1.21.6 on, mineflayer sends the number of another action when it starts to sprint.
    bot.setControlState('sprint', bot.registry.version['<']('1.21.6'))
    bot.setControlState('jump', true)
    await walk(new Vec3(20, -60, 0.5), () => bot.entity.position.x > 3)
    await until(() => bot.entity.onGround)
    await walk(new Vec3(20, -60, 0.5), () => bot.entity.position.x > 7)
  },
  async dig () {
    await bot.equip(held('stone_axe'), 'hand')
    await bot.dig(await face('oak_log'), true, 'raycast')
  },
  async pick_up () {
    await bot.waitForTicks(15)
    const drop = bot.nearestEntity(entity => entity.getDroppedItem()?.name === 'oak_log')
    if (drop) await walk(drop.position, () => held('oak_log'))
  },
  async place () {
    await bot.equip(held('crafting_table'), 'hand')
    const ground = bot.blockAt(new Vec3(7, -61, 0))
    await bot.lookAt(ground.position.offset(0.5, 1, 0.5), true)
    await bot.waitForTicks(2)
    await bot.placeBlock(ground, new Vec3(0, 1, 0))
  },
  async craft () {
    await craft('oak_planks', 1, null)
    await craft('wooden_pickaxe', 1, await face('crafting_table'))
  },
  async smelt () {
    const furnace = await bot.openFurnace(await face('furnace'))
    await furnace.putFuel(id('coal'), null, 1)
    await furnace.putInput(id('raw_iron'), null, 1)
    await until(() => furnace.outputItem())
    await furnace.takeOutput()
    furnace.close()
  },
  async chest () {
    const chest = await bot.openContainer(await face('chest'))
    await chest.deposit(id('iron_ingot'), null, 1)
    await chest.withdraw(id('bread'), null, 2)
    chest.close()
  },
  async eat () {
    await until(() => bot.food < 20)
    await bot.equip(held('bread'), 'hand')
    const before = bot.food
    await bot.consume()
    await until(() => bot.food > before)
  },
  async die () {
    await until(() => lives > 1)
    await once(bot, 'physicsTick')
    await walk(new Vec3(0.5, -60, 20), () => bot.entity.position.z > 2)
  }
}

bot.on('spawn', () => lives++)
perform(acts)
