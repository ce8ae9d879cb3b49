uint8 GROUND=0
uint8 SOURCE=1
uint8 ORE=2
uint8 DANGER=3
uint8 CHEST=4
uint8 SCAFFOLD=5
uint8 STATION=6
uint8 kind
string what
string dimension
int32[3] block
int64 amount
string[] items
# With `items`, what a chest holds.
int32[] counts
# How many of each the team has put in.
int32[] entrusted
bool opened
bool usable
bool barred
# It is no longer there.
bool gone
# Of two accounts of one thing the later edition stands, then that of the last `finder`.
int64 edition
string finder
