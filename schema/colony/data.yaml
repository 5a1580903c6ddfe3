name: colony_data
doc: The colony's state.
import: [weft/render]

constants:
  SCREEN_WIDTH: 1280
  SCREEN_HEIGHT: 720
  CELL_SIZE: {value: 32, doc: In pixels.}
  PLOT_SIDE: {value: 40, doc: The cells across a camp's square of land.}
  GOODS: {value: 3, doc: The values of Good.}
  JOBS: {value: 6, doc: The cases of Job.}
  STORE_ROOM: {value: 9, doc: The items that one store holds.}
  THINKING_STEPS: {value: 10, doc: How often the idle look for something to do.}
  SEARCH_SIDE: {value: 64, doc: The cells across the square in which a route is sought.}
  SEARCH_CELLS: 4096
  ROUTE_LENGTH: {value: 48, doc: A longer way is found again from where this much of it ends.}

enums:
  Terrain: {type: u8, values: [sea, shallows, sand, grass, moss, rock, road, bridge, wall]}
  Good: {type: u8, values: [wood, stone, berries]}
  Chore: {type: u8, values: [haul, gather, build]}

flags:
  Skills: [chopping, mining, foraging, building]

unions:
  Job:
    cases: {idle: null, gather: Gathering, fetch: Haul, carry: Haul, eat: entity, sleep: f32}

catalogs:
  plans: {type: plan, entry: PlanStats}

structs:
  Spot:
    doc: A cell's column and row.
    fields: {x: i16, y: i16}
  Gathering:
    fields: {source: entity, seconds: f32}
  Haul:
    fields:
      item: entity
      to: {type: entity, doc: "A site, or a store. A store is chosen when the item is picked up."}
  PlanStats:
    fields:
      title: string(15)
      icon: {type: u16, doc: A frame of the sheet `things`.}
      good: Good
      cost: u8
      on_water: bool
      builds: {type: prefab, doc: "Without one, the ground becomes `terrain`."}
      terrain: Terrain
  Search:
    doc: What A* needs for one route.
    fields:
      cost: {type: u16, count: SEARCH_CELLS}
      came_by: {type: u8, count: SEARCH_CELLS, doc: The direction of the step into each cell.}
      open: {type: u32, capacity: SEARCH_CELLS, doc: A binary heap.}

buffers:
  ground: {type: Terrain}

singletons:
  Colony:
    fields:
      founders: {type: u32, default: 100, doc: The colonists at the start.}
      width: {type: i16, doc: In cells.}
      height: i16
  Ledger:
    doc: By Good. The items in the world are always those made less those used.
    fields:
      made: {type: u32, count: GOODS}
      used: {type: u32, count: GOODS}
  Census:
    fields:
      stored: {type: u32, count: GOODS}
      jobs: {type: u32, count: JOBS}
      worst_hunger: f32
  Toolbar:
    doc: The player's own. The simulation learns of it only through an Order.
    local: true
    fields: {plan: plan, dragging: bool, from: Spot}

components:
  # Indexes
  Cell:
    doc: Stands on this cell, and nothing else does.
    fields: {x: i16, y: i16}
    key: [x, y]
  Notice:
    doc: A task that is free to take. A camp's notices are its job board, oldest first.
    fields: {camp: entity, chore: Chore, good: Good}
    key: [camp, chore, good]
  Store:
    fields: {camp: entity, good: Good}
    key: [camp, good]
    when_gone: destroy
  Site:
    fields: {camp: entity, plan: plan, delivered: u8}
    key: [camp, plan]
    when_gone: destroy

  # Relations
  MemberOf: {fields: {camp: entity}, key: camp, when_gone: destroy}
  OwnedBy: {doc: A hut falls down with its owner., fields: {owner: entity}, key: owner, when_gone: destroy}
  ClaimedBy: {fields: {worker: entity}, key: worker}
  CarriedBy: {fields: {hauler: entity}, key: hauler}
  StoredIn: {fields: {store: entity}, key: store}

  # Things
  Camp:
    fields: {color: color, lit: bool = true}
  Item:
    fields: {good: Good}
  Source:
    fields:
      yields: prefab
      debris: effect
      frame: {type: u16, doc: Its picture; the next frame shows it spent.}
      regrowth_seconds: f32
  Regrowing:
    fields: {seconds: f32}
  Task:
    doc: What a colonist could do with this.
    requires: [Position]
    fields: {chore: Chore, good: Good}
  Postponed:
    doc: Somebody found no way here.
    fields: {seconds: f32 = 40}

  # Colonists
  Worker:
    fields: {job: Job, skills: Skills}
  Needs:
    doc: Each asks to be met at 1.
    fields: {hunger: f32, tiredness: f32}
  Hungry: {}
  Figure:
    requires: [Position, LastPose]
    fields:
      stance: {type: vec2, doc: "From the middle of a cell, so that a crowd does not overlap."}
      faces_left: bool
  Destination:
    doc: Asks for a Route.
    fields: {spot: Spot}
  Route:
    fields:
      goal: Spot
      next: {type: Spot, doc: The cell that it is walking into.}
      turns: {type: u8, capacity: ROUTE_LENGTH, doc: "Directions from there, the last one first."}
      partial: {type: bool, doc: It ends short of the goal.}

events:
  Order:
    doc: The player's command, for each cell of a rectangle.
    input: true
    fields: {plan: plan, from: Spot, to: Spot}
  Mark: {fields: {camp: entity, plan: plan, spot: Spot}}
  Reshape: {fields: {spot: Spot, terrain: Terrain}}
  AskForMeal: {fields: {colonist: entity}}
  Claim: {fields: {target: entity, colonist: entity}}
  Stuck: {fields: {colonist: entity}}
  Harvest: {fields: {source: entity, drop_at: vec2}}
  Deliver: {fields: {item: entity, to: entity}}
  UseUp: {fields: {item: entity}}
