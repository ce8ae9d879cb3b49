# A stretch of one bot's time on one task.

string bot
string task
string title
float64 start
float64 end
# running, done, failed or released.
string outcome
string reason
