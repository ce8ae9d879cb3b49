# Words for the chat. They belong to no tick, and the body paces them.

string text
