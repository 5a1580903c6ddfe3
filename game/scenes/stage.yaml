name: stage
doc: The physics scenes have no data of their own.
import: [weft/physics]
