# The player that the packet names, or "" for the server's own messages.
string sender
string text
bool whispered
