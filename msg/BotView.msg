string name
string ros_namespace
# The id of the task that it works on.
string task
string step
# Why it takes no task now, if so.
string absent
float64[3] position
float64 health
int64 food
int64 deaths
