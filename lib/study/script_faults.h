/* Looking for all that is wrong with a script, by reading it and by trying it. */
#ifndef UMP_STUDY_SCRIPT_FAULTS_H
#define UMP_STUDY_SCRIPT_FAULTS_H

#include "rules/model.h"

/* Adds a fault for each line that has one, of the scripts from `first` on. True if there is none.
 */
bool ump_find_script_faults(const ump_rules *rules, int first, ump_error **error);

/* Whether a fault of odds or of a ruling stands in a script. */
bool ump_is_script_fault(const ump_rules *rules, const ump_error *fault);

#endif
