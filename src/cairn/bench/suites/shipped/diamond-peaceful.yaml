# A diamond from empty hands, with no monsters.
name: diamond-peaceful
goals:
  - name: diamond
    goal: "!obtain diamond"
    items: {diamond: 1}
    timeout: 600
worlds: [data]
seeds: 1001-1020
