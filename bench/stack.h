/* The baseline: the textbook recursive matrix stack. It only poses joints from angles that it is
 * given, with no gait, ground or inverse kinematics. */
#ifndef AMBLE_BENCH_STACK_H
#define AMBLE_BENCH_STACK_H

#define STACK_JOINTS 20

typedef struct Stack Stack;

/* NULL when out of memory. */
Stack *stack_create(int characters);
void stack_destroy(Stack *stack);
int stack_characters(const Stack *stack);

/* Writes a world matrix for every joint of every character, in a new pose each time. */
void stack_pose(Stack *stack);
/* Of every matrix written. Printing it shows that the work was done. */
double stack_checksum(const Stack *stack);

#endif
