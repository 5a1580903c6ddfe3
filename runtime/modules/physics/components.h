/* The components that physics reads, numbered so that the mirror can loop over them. */
#ifndef WEFTP_COMPONENTS_H
#define WEFTP_COMPONENTS_H

#include <stdint.h>

/* The order decides which of an entity's joints counts. */
typedef enum JointType {
    JOINT_HINGE,
    JOINT_DISTANCE,
    JOINT_SLIDER,
    JOINT_WHEEL,
    JOINT_WELD,
    JOINT_TARGET,
    JOINT_TYPES
} JointType;

/* Up to SHADOWED_COMPONENTS their values are compared with a shadow copy, up to WATCHED_COMPONENTS
 * only their presence is, and up to ROW_COMPONENTS they are read where they are. */
typedef enum Component {
    COMPONENT_POSITION,
    COMPONENT_ROTATION,
    COMPONENT_INDEX, /* the entity's own, which shows when a row changes hands */
    COMPONENT_BODY,
    COMPONENT_CIRCLE,
    COMPONENT_BOX,
    COMPONENT_POLYGON,
    COMPONENT_CAPSULE,
    COMPONENT_CHAIN,
    COMPONENT_MATERIAL,
    COMPONENT_ONE_WAY,
    SHADOWED_COMPONENTS,
    COMPONENT_SENSOR = SHADOWED_COMPONENTS,
    COMPONENT_CHARACTER,
    COMPONENT_LOCAL_TRANSFORM,
    COMPONENT_MIRRORED,
    COMPONENT_IN_MIRROR,
    WATCHED_COMPONENTS,
    COMPONENT_VELOCITY = WATCHED_COMPONENTS,
    COMPONENT_SPIN,
    COMPONENT_SLEEP,
    COMPONENT_FORCE,
    COMPONENT_STEPPED_POSE,
    ROW_COMPONENTS,
    /* Of the rest the mirror only notes that they may have changed, on any entity. */
    COMPONENT_FAMILY = ROW_COMPONENTS,
    COMPONENT_PART,
    COMPONENT_JOINT_LOAD,
    COMPONENT_FIRST_JOINT, /* and one for each JointType */
    ALL_COMPONENTS = COMPONENT_FIRST_JOINT + JOINT_TYPES
} Component;

/* A bit for each Component. */
typedef uint32_t Components;

static inline Components component_bit(int component) { return (Components)1 << component; }

#endif
