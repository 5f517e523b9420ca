#ifndef STACK_H
#define STACK_H
typedef struct stack stack;
stack* stack_new(void);
void stack_free(stack* s);
#endif
