# Twenty minutes of mining from empty hands, ending at home with the haul in the chest.
# It asks for more than can be dug in that time. The timeout adds 10 s to join and place the chest.
name: mining
goals:
  - name: mining
    inventory: {chest: 1}
    first: ["!place chest"]
    goal: "!mining_with_progression diamond 512 1200"
    stored: {diamond: 1}
    timeout: 1210
worlds: [data]
