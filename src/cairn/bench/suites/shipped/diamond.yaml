# A diamond from empty hands, on Normal.
name: diamond
goals:
  - name: diamond
    goal: "!obtain diamond"
    items: {diamond: 1}
    timeout: 900
worlds: [data]
seeds: 1001-1020
difficulty: normal
