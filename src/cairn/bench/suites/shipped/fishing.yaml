# Twenty minutes of fishing, ending at home with the haul in the chest. A start with no water
# within 64 blocks is blocked. The timeout adds 10 s to join and place the chest.
name: fishing
goals:
  - name: fishing
    inventory: {chest: 1, fishing_rod: 1}
    first: ["!place chest"]
    goal: "!fish_and_deposit 1200"
    stored: {cod: 10}
    timeout: 1210
worlds: [data]
