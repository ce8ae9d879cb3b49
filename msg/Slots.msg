# The contents of a window, slot by slot. An empty slot holds 0 of "".

string[] items
int32[] counts
int32[] wear
Enchantment[] enchantments
Potion[] potions
