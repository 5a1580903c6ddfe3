name: atlas
import: [weft/tiled, weft/physics]

layers: [walls]
enums:
  Team: [red, blue]
  Rank: {values: [recruit, veteran, chief], type: u8}
constants: {WAGE: 12, SIDE: 300}
flags:
  Skills: {values: [mining, cooking, healing], type: u8}
structs:
  Haul: {fields: {item: entity, load: u16 = 5}}
unions:
  Job: {cases: {idle: null, haul: Haul, sleep: f32 = 8}}
components:
  Stats:
    fields: {hp: i16 = 1, team: Team, friend: entity, gold: u64}
  Worker:
    fields: {rank: Rank, age: u8 = 30, skills: Skills, pay: u8 = 7, job: Job}
  Cell: {fields: {column: i16, line: i16}, key: [column, line]}
  PartOf: {fields: {whole: entity}, key: whole, when_gone: destroy}
prefabs:
  Miner:
    Worker: {skills: [mining], job: {haul: {load: 9}}}
    Cell: {column: 1, line: 2}
  Grunt:
    Stats: {}
    BoxCollider: {}
  Level:
    TileMap: {map: things}

queries:
  objects: {reads: [MapObject]}
  walls: {reads: [BoxCollider, Position], without: [MapObject]}

# The first word of a name is that of the picture it must give.
maps:
  things: maps/things.tmx
  crew: maps/crew.tmx
  csv_as_base64_tmj: maps/base64.tmj
  csv_as_base64_tmx: maps/base64.tmx
  csv_as_csv_tmj: maps/csv.tmj
  csv_as_csv_tmx: maps/csv.tmx
  grouped_tmj: maps/grouped.tmj
  grouped_tmx: maps/grouped.tmx
  csv_as_gzip_tmj: maps/gzip.tmj
  csv_as_gzip_tmx: maps/gzip.tmx
  infinite_tmj: maps/infinite.tmj
  infinite_tmx: maps/infinite.tmx
  objects_tmj: maps/objects.tmj
  objects_tmx: maps/objects.tmx
  stacked_tmj: maps/stacked.tmj
  stacked_tmx: maps/stacked.tmx
  csv_as_xml_tmx: maps/xml.tmx
  csv_as_zlib_tmj: maps/zlib.tmj
  csv_as_zlib_tmx: maps/zlib.tmx
  csv_as_zstd_tmj: maps/zstd.tmj
  csv_as_zstd_tmx: maps/zstd.tmx
  slanted_tmj: maps/slanted.tmj
  slanted_tmx: maps/slanted.tmx
  furnished_tmj: maps/furnished.tmj
  furnished_tmx: maps/furnished.tmx
  listed_tmx: maps/listed.tmx
  sorted_tmx: maps/sorted.tmx
  listed_tmj: maps/listed.tmj
  sorted_tmj: maps/sorted.tmj
