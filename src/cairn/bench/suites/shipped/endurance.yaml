# Four game hours of goals, by day and by night, above ground and below.
name: endurance
goals:
  - name: endurance
    timeout: 14400
    rota:
      - gather 12 logs
      - "!obtain stone_sword"
      - "!obtain food 8"
      - "!obtain iron_pickaxe 2"
      - "!obtain torch 24"
      - "!dig_up"
      - "!explore '' 200"
      - "!obtain chest"
      - "!place chest"
      - "!deposit"
      - "!obtain shield"
      - "!obtain iron_armour"
      - "!obtain diamond 2 true"
      - "!dig_up"
      - "!obtain beds"
      - "!obtain stone_bricks 8 true"
      - "!mining_with_progression iron_ore 16 300"
      - "!obtain charcoal 4 true"
      - "!dig_down 16"
      - "!collect coal_ore 8"
      - "!dig_up"
      - "!obtain water_bucket"
      - "!discard"
seeds: 1001-1003
difficulty: normal
