name: colony
doc: Hearthwood, the colony demo. Its C is in game/colony.
import: [weft/input, ./colony/things.yaml]

initial:
  Screen: {size: [SCREEN_WIDTH, SCREEN_HEIGHT]}

actions:
  left: [a, left, left_stick_left]
  right: [d, right, left_stick_right]
  up: [w, up, left_stick_up]
  down: [s, down, left_stick_down]
  mark: [mouse_left]
  cancel: [mouse_right, escape]
  tool_1: [key_1]
  tool_2: [key_2]
  tool_3: [key_3]
  tool_4: [key_4]
  tool_5: [key_5]
  tool_6: [key_6]
  tool_7: [key_7]

axes:
  pan_x: {negative: left, positive: right}
  pan_y: {negative: up, positive: down}

systems:
  found_colony: {phase: startup, writes: [Colony, Ledger], exclusive: true}

  # orders.c
  steer_camera: {phase: input, reads: [Input], writes: [Camera, Position]}
  give_orders: {phase: input, local: true, reads: [Input], writes: [Toolbar], emits: [Order]}
  take_orders:
    handles: Order
    lookups: [Colony, ground, Cell, Camp]
    emits: [Mark, Reshape]
    destroys: true

  # building.c
  plan_camps:
    every: 60
    reads: [Cell]
    with: [Camp]
    lookups: [Colony, ground, Cell, Site, MemberOf, OwnedBy]
    emits: [Mark]
  mark_sites:
    handles: Mark
    for: camp
    lookups: [Colony, ground, Cell]
    spawns: [Stakes]
    edits: [Cell, Position, Site, Task]

  # needs.c
  grow_needs: {every: 30, writes: [Needs], edits: [Hungry], destroys: true}
  queue_for_meals:
    doc: When berries are short, the hungriest get them.
    every: THINKING_STEPS
    order_by: -Needs.hunger
    reads: [Worker]
    with: [Hungry]
    emits: [AskForMeal]
  serve_meals:
    handles: AskForMeal
    for: colonist
    reads: [MemberOf]
    writes: [Worker]
    lookups: [Store, StoredIn, Position]
    edits: [StoredIn, ClaimedBy, Destination]
  go_to_bed:
    every: THINKING_STEPS
    reads: [Needs, MemberOf]
    writes: [Worker]
    lookups: [OwnedBy, Position]
    edits: [Destination]

  # notices.c
  end_postponements: {every: 60, writes: [Postponed], edits: [Postponed]}
  post_notices:
    doc: Whatever nobody has in hand goes up on the board, however it came to be so.
    every: THINKING_STEPS
    reads: [Task, Position]
    without: [Notice, ClaimedBy, CarriedBy, StoredIn, Regrowing, Postponed]
    lookups: [Cell]
    edits: [Notice]
  choose_jobs:
    every: THINKING_STEPS
    grain: 256
    reads: [Worker, MemberOf, Position]
    lookups: [Notice, Store, StoredIn, Position]
    emits: [Claim]
  grant_claims:
    doc: The first claim takes the notice down, so the others for that target are skipped.
    handles: Claim
    for: target
    reads: [Notice]
    lookups: [Worker, Store, StoredIn, Position]
    edits: [Notice, ClaimedBy, StoredIn, Worker, Destination]

  # walking.c, routes.c
  loiter:
    every: 60
    reads: [Worker, MemberOf]
    without: [Destination, Route]
    lookups: [Cell]
    edits: [Destination]
  find_routes:
    grain: 16
    scratch: Search
    reads: [Destination, Position]
    lookups: [Colony, ground, Cell]
    edits: [Destination, Route]
    emits: [Stuck]
  walk:
    writes: [Route, Position, Figure]
    lookups: [Colony, ground]
    edits: [Destination, Route]

  # work.c
  work:
    reads: [MemberOf, Position]
    writes: [Worker, Needs]
    without: [Destination, Route]
    lookups: [Item, Store, StoredIn, ClaimedBy, CarriedBy, Position]
    edits: [ClaimedBy, CarriedBy, Position, Destination, Hungry]
    emits: [Harvest, Deliver, UseUp]
  give_up:
    handles: Stuck
    for: colonist
    reads: [Position]
    writes: [Worker]
    lookups: [ClaimedBy, CarriedBy]
    edits: [ClaimedBy, CarriedBy, Position, Postponed]

  # goods.c
  harvest:
    handles: Harvest
    for: source
    reads: [Source, Task, Position]
    writes: [Sprite, Ledger]
    spawns: true
    edits: [Position, Regrowing]
    emits: [Burst]
  regrow: {every: 30, reads: [Source], writes: [Regrowing, Sprite], edits: [Regrowing]}
  stow:
    handles: Deliver
    for: to
    reads: [Position]
    with: [Store]
    lookups: [StoredIn]
    edits: [StoredIn, Position]

  # building.c
  supply_sites:
    handles: Deliver
    for: to
    reads: [Site, Cell, Position]
    lookups: [Store, StoredIn, MemberOf, OwnedBy]
    spawns: true
    destroys: true
    edits: [Site, Cell, Position, Store, OwnedBy]
    emits: [UseUp, Reshape, Burst]

  # goods.c
  feed_fires:
    every: 240
    writes: [Camp, Emitter]
    lookups: [Store, StoredIn]
    emits: [UseUp]
  use_up: {handles: UseUp, for: item, reads: [Item], writes: [Ledger], destroys: true}

  # land.c
  reshape_ground:
    doc: Only an exclusive system may write a buffer.
    handles: Reshape
    exclusive: true

  # census.c
  count_stock: {every: 30, reads: [Item], with: [StoredIn], reduces: {Census.stored: sum}}
  count_colonists:
    every: 30
    reads: [Worker, Needs]
    reduces: {Census.jobs: sum, Census.worst_hunger: max}

  # draw_land.c, draw_things.c, draw_screen.c
  draw_ground: {phase: draw, lookups: [Colony, ground]}
  draw_items: {phase: draw, reads: [Item, Position], without: [CarriedBy]}
  draw_sites: {phase: draw, reads: [Site, Position]}
  draw_camps: {phase: draw, reads: [Camp, Position]}
  draw_colonists:
    phase: draw
    reads: [Figure, Worker, MemberOf, Position]
    lookups: [Camp, Route, CarriedBy, Item]
  draw_marquee: {phase: draw, reads: [Toolbar, Input]}
  draw_census: {phase: ui, reads: [Census]}
  draw_toolbar: {phase: ui, reads: [Toolbar]}
