# Two bots bake a cake from a farm and a pen. They bring only empty buckets.
name: cake
goals:
  - name: cake
    goal: bake a cake
    bots: 2
    each:
      - inventory: {bucket: 2}
      - inventory: {bucket: 1}
    setup:
      - fill ~6 ~-1 ~-3 ~10 ~-1 ~1 farmland[moisture=7]
      - fill ~6 ~ ~-3 ~10 ~ ~1 wheat[age=7]
      - fill ~6 ~-1 ~2 ~10 ~-1 ~2 water
      - fill ~6 ~ ~3 ~10 ~2 ~3 sugar_cane
      - fill ~-14 ~ ~-4 ~-6 ~ ~4 oak_fence
      - fill ~-13 ~ ~-3 ~-7 ~ ~3 air
      - setblock ~-6 ~ ~ oak_fence_gate[facing=east]
      - summon cow ~-12 ~ ~-2
      - summon cow ~-11 ~ ~2
      - summon chicken ~-9 ~ ~-2
      - summon chicken ~-9 ~ ~2
      - summon chicken ~-12 ~ ~
      - summon chicken ~-8 ~ ~
      - setblock ~ ~ ~-4 crafting_table
    items: {cake: 1}
    # A hen that has just been summoned lays her first egg after 5 to 10 minutes.
    timeout: 720
worlds: [flat]
