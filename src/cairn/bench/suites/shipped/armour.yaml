# A full set of iron armour from empty hands.
name: armour
goals:
  - name: iron_armour
    goal: "!obtain iron_armour"
    items: {iron_helmet: 1, iron_chestplate: 1, iron_leggings: 1, iron_boots: 1}
    timeout: 900
worlds: [data]
