# A plank room for one, to sit out a night in. The door is in the south wall.
key:
  P: "{wood}_planks"
  s: "{wood}_slab[type=bottom]"
  d: "{wood}_door[facing=north,half=lower]"
  D: "{wood}_door[facing=north,half=upper]"
layers:
  - |
    _PPP_
    P...P
    P...P
    _PdP_
  - |
    _PPP_
    P...P
    P...P
    _PDP_
  - |
    _sss_
    sssss
    sssss
    _sss_
