name: mail
components:
  Sender: {fields: {amount: i32}}
singletons:
  Inbox: {fields: {total: u64}}
events:
  Letter: {fields: {from: entity, amount: i32}}
prefabs:
  Office: {Sender: {}}
systems:
  post: {reads: [Sender], emits: [Letter]}
  open: {handles: Letter, writes: [Inbox]}
