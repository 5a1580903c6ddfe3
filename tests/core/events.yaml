name: post
components:
  Parcel: {on_remove: true, fields: {weight: i32}}
  Stamp: {on_remove: true}
singletons:
  Log:
    fields:
      early: {type: i32, capacity: 64}
      late: {type: i32, capacity: 64}
      gated: {type: i32, capacity: 64}
      lost: {type: i32, capacity: 64}
      open: bool = true
      echoes: u32
      stamps: u32
events:
  Letter: {fields: {number: i32}}
  Echo: {fields: {left: i32}}
  Junk: {}
systems:
  read_early: {handles: Letter, writes: [Log]}
  send: {reads: [Parcel], emits: [Letter, Junk]}
  read_late: {handles: Letter, writes: [Log]}
  read_gated: {handles: Letter, writes: [Log], when: {Log.open: [true]}}
  echo: {handles: Echo, emits: [Echo], writes: [Log]}
  lose_parcel: {handles: ParcelRemoved, writes: [Log]}
  lose_stamp: {handles: StampRemoved, writes: [Log]}
