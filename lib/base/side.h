/* The two sides of a combat. */
#ifndef UMP_BASE_SIDE_H
#define UMP_BASE_SIDE_H

typedef enum ump_side { UMP_ATTACKER, UMP_DEFENDER, UMP_SIDES } ump_side;

#endif
