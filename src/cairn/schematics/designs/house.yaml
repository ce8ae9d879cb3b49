# One room under a gabled roof, all of wood. The door is in the south wall.
key:
  P: "{wood}_planks"
  L: "{wood}_log[axis=y]"
  f: "{wood}_fence[east=true,west=true]"
  F: "{wood}_fence[north=true,south=true]"
  d: "{wood}_door[facing=north,half=lower]"
  D: "{wood}_door[facing=north,half=upper]"
  e: "{wood}_stairs[facing=east]"
  w: "{wood}_stairs[facing=west]"
  s: "{wood}_slab[type=bottom]"
  T: crafting_table
layers:
  - |
    _LPPPL_
    _PT..P_
    _P...P_
    _P...P_
    _P...P_
    _LPdPL_
  - |
    _LPfPL_
    _P...P_
    _F...F_
    _F...F_
    _P...P_
    _LPDPL_
  - |
    eLPPPLw
    eP...Pw
    eP...Pw
    eP...Pw
    eP...Pw
    eLPPPLw
  - |
    _ePPPw_
    _e...w_
    _e...w_
    _e...w_
    _e...w_
    _ePPPw_
  - |
    __ePw__
    __ePw__
    __ePw__
    __ePw__
    __ePw__
    __ePw__
  - |
    ___s___
    ___s___
    ___s___
    ___s___
    ___s___
    ___s___
