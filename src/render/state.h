/* The context may be the caller's own, and hold whatever state its drawing left there. */
#ifndef AMBLE_RENDER_STATE_H
#define AMBLE_RENDER_STATE_H

/* Forgets the caller's errors, and has pixels go to and from memory in tight rows. */
void amb_state_take_over(void);
/* Sets what every pass starts from, and puts back when it is done. */
void amb_state_start_frame(void);

#endif
