/* Watches the library's use of the heap. The linker sends its calls through allocator.c. */
#ifndef TESTS_ALLOCATOR_H
#define TESTS_ALLOCATOR_H

extern struct allocator {
    long calls;   /* the library's own so far, leaving out jansson's */
    long failing; /* the call with this number fails; 0 for none */
    long live;    /* blocks not yet freed, with jansson's once it is watched */
    long repeats; /* so many calls after that one fail too */
} allocator;

/* Call it before any JSON is made. */
void watch_jansson(void);

#endif
