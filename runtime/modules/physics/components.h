/* The components that physics reads, numbered so that the mirror can loop over them. */
#ifndef WEFTP_COMPONENTS_H
#define WEFTP_COMPONENTS_H

/* Up to SHADOWED_COMPONENTS their values are compared with a shadow copy, up to WATCHED_COMPONENTS
 * only their presence is, and the rest are read where they are. */
typedef enum Component {
    COMPONENT_POSITION,
    COMPONENT_ROTATION,
    COMPONENT_INDEX, /* the entity's own, which shows when a row changes hands */
    COMPONENT_BODY,
    COMPONENT_CIRCLE,
    COMPONENT_BOX,
    COMPONENT_POLYGON,
    COMPONENT_MATERIAL,
    COMPONENT_ONE_WAY,
    SHADOWED_COMPONENTS,
    COMPONENT_SENSOR = SHADOWED_COMPONENTS,
    COMPONENT_CHARACTER,
    COMPONENT_LOCAL_TRANSFORM,
    WATCHED_COMPONENTS,
    COMPONENT_VELOCITY = WATCHED_COMPONENTS,
    COMPONENT_SPIN,
    COMPONENT_SLEEP,
    COMPONENT_FORCE,
    ALL_COMPONENTS
} Component;

#endif
