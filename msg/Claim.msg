# A bot has one claim on each topic, such as `collect`.
string topic
uint8 WORK=0
uint8 KEEP=1
uint8 CLEAR=2
uint8 hold
# Above that of every claim that the bot had heard of. The lower wins, then the first name.
int64 rank
# Flat: x, y, z for each.
int32[] cells
int32[] entities
