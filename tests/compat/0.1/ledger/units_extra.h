/* The generated header includes this after the declarations of units.yaml. */
static inline bool is_brave(const un_Health *health) { return health->morale > 40; }
