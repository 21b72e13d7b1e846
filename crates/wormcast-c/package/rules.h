/* wormcast: destructible 2D terrain. Generated from the library's source: do not edit.
 *
 * Units      Pixels are counted from the top left, with y pointing down. Speeds are pixels per tick.
 *            Angles are radians, clockwise on screen. Edits and queries clip to the map. Text is UTF-8.
 *
 * Errors     A call that gives a WcStatus other than WC_OK has changed nothing, and wc_error_message
 *            says why. The library never unwinds into its caller. It aborts only if memory runs out.
 *
 * Pointers   A null one is an error, except for an empty list, where a call says so, and for the
 *            report of a call that changes something, such as `out_edit`. Any other must be good for
 *            as many items as its count says, and what a call writes must overlap no other argument.
 *
 * Lists      Either a handle lends its own, or you pass `buffer` and `capacity`. Then `out_count` is
 *            set even if the buffer is too short, so a null buffer of capacity 0 asks for the number.
 *            Or pass a capacity of WC_LEND, and read the list at wc_lent_list(): it is worked out once.
 *
 * Ownership  You own each handle and WcBytes that you are given, and free it with its own `free`,
 *            which takes null too. The library keeps none of your pointers, so free in any order.
 *
 * Threads    Any thread may use any handle. Several may read one at once, through a const pointer,
 *            while none changes it. Clones are independent.
 *
 * Growth     Structs keep their size and layout. A later version takes its new fields out of
 *            `reserved`, so always start settings from their `default`.
 *            All that is in a mover's struct is its state: copy the whole.
 */
