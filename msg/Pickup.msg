int64 collector
int64 entity
int64 count
