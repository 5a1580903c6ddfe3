name: units
doc: An import that is no library, so the game writes its system.
prefix: un_
include: [units_extra.h]

components:
  Health:
    doc: Shares its name with one of the importing file, which wins there.
    fields: {morale: i32 = 40}

systems:
  cheer: {writes: Health}
