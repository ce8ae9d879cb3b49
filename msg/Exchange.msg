# One call of the model, for the record.

string goal
string model
# The prompt, without the instructions that every prompt begins with.
string question
string answer
# Why the call failed, or why its answer was refused.
string fault
string[] sections
# An estimate for each of `sections`.
int32[] section_tokens
# As the endpoint counted them.
int64 prompt_tokens
int64 answer_tokens
float64 seconds
float64 cost_usd
# In all, against the ceiling.
float64 spent_usd
float64 ceiling_usd
