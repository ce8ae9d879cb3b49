# A diamond from empty hands, on Normal, as the sun sets.
name: diamond-dusk
goals:
  - name: diamond
    goal: "!obtain diamond"
    items: {diamond: 1}
    timeout: 900
worlds: [data]
seeds: 1001-1020
difficulty: normal
time: 12000
