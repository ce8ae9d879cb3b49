# Every setting, at its default. Copy this file, keep what you change, and give it
# to `cairn run --config FILE`.

link:
  # HOST[:PORT] of the server, or lan for a world opened to LAN. "" starts the simulator.
  server: ""
  # The bot's player name. A Microsoft account brings its own.
  name: "Cairn"
  # The game version, or auto to ask the server.
  version: "auto"
  # How many chunks to ask for in each direction.
  view_distance: 8
  # test: offline name. private: the same, on your own public server. production: Microsoft.
  account: "test"
  # Servers outside loopback and private ranges that you may automate, as HOST[:PORT].
  authorised_servers: []
  # Tell a server that requires a resource pack that it is loaded. None is ever fetched.
  claim_required_packs: false
  # Where a Microsoft login is remembered, readable by you alone.
  token_folder: "~/.local/state/cairn/tokens"
  # A server that sends nothing for this long is given up, as by the game itself.
  silence_seconds: 30.0
  # Join again after a lost connection or a kick, but never after a ban or a duplicate login.
  rejoin: true
  # How long to keep trying before the run ends. 0 is no limit.
  rejoin_minutes: 60.0
  # The pause between two tries doubles from 5 seconds up to this.
  rejoin_pause_seconds: 30.0

body:
  # The most degrees that the head turns in a tick.
  turn_rate: 60.0
  # Boxes, as {corner: [x, y, z], opposite: [x, y, z]}, where no block is dug or placed.
  protected_areas: []
  # Ticks from one click or drag in a window to the next.
  click_interval: 1
  # Smooth aim, slower clicks and small idle movements. Only with link.account private.
  shaping: false

navigation:
  # The highest drop onto dry ground, in blocks. More than 3 would hurt.
  max_drop: 3
  # Sprint and sprint-jump where food allows.
  sprint: true
  # Bridge and pillar with spare dirt and stone.
  build: true
  # Go only for ores that lie open to the air, and branch-mine for more.
  fair_sight: false

safety:
  # Configure and activate the safety node at its start. No skill runs until it is active.
  autostart: true
  # False switches off every reflex, the veto and the emergency logout, for control trials.
  reflexes: true
  # At this health or less the bot runs from every mob.
  flee_health: 8.0
  # At this food level or less the bot eats. Under 18, wounds do not heal.
  eat_food: 18
  # At this health or less, with no escape, the bot logs out. With 0 it never does.
  logout_health: 4.0

combat:
  # Mobs this near, in blocks, are watched. A skeleton shoots from 15.
  notice_distance: 18.0
  # Safety takes the controls once a mob could be within arm's reach in this many ticks.
  warning_ticks: 24
  # The share of its health that it will stake on a fight. At 0 it fights only if it must.
  boldness: 0.5
  # Pillar up, block an archer's line and wall itself in, with the blocks that it carries.
  build: true
  # After this long with no blow struck on either side, it goes on with its goal.
  stand_off_seconds: 10
  # The longest that it stays walled in or on a pillar while it is not healing.
  shelter_seconds: 40

building:
  # A goal may name the .schem, .litematic, .nbt and .yaml files in this folder.
  folder: "schematics"
  # Files elsewhere that a goal may name too.
  files: []

companion:
  # The players whose chat the bot obeys.
  owners: []
  # Look after itself unasked. If false, none of the next four is done.
  upkeep: true
  # Find and cook food when it is hungry and has none, also in the middle of a goal.
  find_food: true
  # When idle, make a sword, and a shield and armour from iron that it has dug itself.
  carry_weapon: true
  # When idle at night, sleep or take shelter.
  sleep_at_night: true
  # Put up torches that it carries as it goes on underground.
  light_tunnels: true
  # How far, in blocks, upkeep may lead an idle bot from where it was left.
  upkeep_range: 48
  # Hunt no animal that is in a protected area, by a fence or near a building.
  spare_livestock: true
  # After a death, fetch what was dropped where that is safe and there is time.
  recover_drops: true
  # When idle, ask the model for something useful to do.
  own_goals: false
  # How often the model may be asked to plan for one goal.
  max_rounds: 12
  # Skills that no goal may use.
  forbidden_skills: []

memory:
  # Where the files are kept, one for each server and bot.
  folder: "~/.local/share/cairn/memory"
  # Use this file instead. The built-in simulator's world is new each run, and so is its file.
  file: ""
  # Chests and barrels in the overworld, as [x, y, z], that the bot may take from.
  usable_chests: []

planner:
  # An OpenAI-compatible endpoint. Any but this default is sent the key in CAIRN_API_KEY.
  endpoint: "http://127.0.0.1:11434/v1"
  # ollama, lmstudio, llamacpp, deepseek, openai or other; auto goes by the host and port.
  provider: "auto"
  # The model's name at that endpoint.
  model: "qwen3:4b"
  # How many seconds to wait for an answer.
  timeout: 60.0
  # Agree to use an endpoint outside your own network, which may cost money.
  allow_paid: false
  # US dollars for a million prompt tokens. DeepSeek's are known, and a local model is free.
  input_price: null
  # US dollars for a million answer tokens.
  output_price: null
  # The most US dollars that one run may spend.
  ceiling: 2.0
  # A file that holds what has been spent. Runs that name the same one share one ceiling.
  ledger: ""
  # The longest prompt. With the answer it must fit the model's context: 4,096 on Ollama.
  prompt_tokens: 1500
  # The longest answer. Raise it for a model that cannot be kept from thinking aloud.
  answer_tokens: 512
  # How the model is to talk.
  tone: "kind and cheerful"
  # The age of a reader who is to find its words easy.
  reading_age: 10
  # Read everyday phrases without the model. Switch it off to compare models.
  grammar: true
  # Use a plan again that has succeeded for the same request and situation.
  cache: true
  # The share of its runs that must have succeeded.
  cache_confidence: 0.98
  # Recall memories by meaning with this model, instead of by their words.
  embedding_model: ""
  # Where that model is served, within your own network.
  embedding_endpoint: "http://127.0.0.1:11434/v1"
  # Append each exchange with the model to this file, one line of JSON each.
  transcript: ""
  # Take the answers from such a file, and ask no model.
  replay: ""

team:
  # The ROS namespace that the team shares. "" for a lone bot.
  namespace: ""
  # The player names of the team's bots.
  roster: []
  # order: tasks as given. critical_path: the longest chain first, to the best placed bot.
  policy: "critical_path"
  # A shared chest, as [x, y, z]. Items then change hands through it.
  chest: null
  # How often a task may fail before it is given up.
  attempts: 3
  # Game seconds for which a bot may be unready before its task goes to another.
  patience: 5.0
  # Seconds between logins. Paper refuses a second one from an address within 4 s.
  login_spacing: 4.5
  # Where the task graphs are kept, one for each server and team.
  folder: "~/.local/share/cairn/teams"
  # Keep the task graph in this file instead.
  file: ""

sim:
  # flat, seed:N, or the folder of a saved world, which is only read.
  world: "seed:1"
  # Where players appear, as [x, y, z]. null picks dry ground near the middle.
  start: null
  # peaceful, easy, normal or hard.
  difficulty: "peaceful"
  # Whether monsters and animals appear by themselves: the game rule's first value.
  spawning: true
  # The time of day at the start, in ticks: 6000 is noon, 12000 dusk, 18000 midnight.
  time: 1000
  # Tick as soon as every bot has answered, instead of 20 times a second.
  fast: false
  # The mode that players join in.
  game_mode: "survival"
  # The most chunks that a player is sent in each direction.
  view_distance: 8
  # Seeds the dice behind drops, scatter, mobs and jitter.
  luck: 0
  # The only names that may join. null lets anyone in.
  whitelist: null
  # Nobody may change or use a block within this many blocks of the spawn.
  spawn_protection: 0
  # lan encrypts, as a world opened to LAN does; online also asks session_service.
  login: "offline"
  # The URL of a stand-in for Mojang's session service. There is no default.
  session_service: null
  # Seconds within which a second login is refused, as by Paper (4). 0 is off.
  login_throttle: 0.0
  # The time that a round trip takes.
  latency_ms: 0.0
  # A round trip takes up to this much longer, at random.
  jitter_ms: 0.0
  # Ticks a second. Below 20 it is an overloaded server, whose clients keep their own pace.
  tick_rate: 20.0
  # Blocks that the server puts back when they are dug, as a protection plugin does.
  unbreakable: []
  # If false, moves and block clicks that only an anti-cheat would refuse are just noted.
  anti_cheat: true
  # Paper's engine modes 1 to 3: buried ores are sent as stone, or buried stone as ores.
  anti_xray: "off"
