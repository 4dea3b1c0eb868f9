/* What `solve` and `rank` share: one request, whose outcome is probed with one dial turned. */
#ifndef UMP_STUDY_INQUIRY_H
#define UMP_STUDY_INQUIRY_H

#include "study/dial.h"
#include "study/gauge.h"

typedef struct ump_inquiry {
    const char *name; /* of the question, as the place of its faults */
    const ump_request *request;
    ump_text line; /* the request, to be read again under changed rules */
    ump_odds_options options;
    ump_gauge gauge;
    int probes, planned; /* for progress */
    double work;         /* so far, in operations */
    unsigned basis;
    json_t *house_values; /* that any probe used, by key */
    ump_error *fault;     /* only memory or the host can stop an inquiry */
} ump_inquiry;

typedef struct ump_probe {
    int value;
    double outcome; /* NaN if there is none */
    /* UMP_FAILED if the value makes no sense under the rules, or is too large. */
    ump_status status;
    bool is_too_large;
    json_t *json; /* its "value" and "status", and then its "outcome" or a "reason" */
} ump_probe;

/* `outcome` and `options` may be NULL. Must be ended even if it fails. */
bool ump_inquiry_begin(ump_inquiry *inquiry, const char *name, const ump_rules *rules,
                       const ump_request *request, const char *outcome,
                       const ump_odds_options *options, ump_error **error);

/* The outcome with the dial at that value, or as things stand if `dial` is NULL. The caller owns
 * the probe's JSON. If `refusal` is not NULL, it gets the faults behind a status of UMP_FAILED. */
ump_probe ump_probe_at(ump_inquiry *inquiry, const ump_dial *dial, int value, ump_error **refusal);

/* The work of compiling the rules with one figure changed. */
double ump_work_of_a_change(const ump_rules *rules);

/* The start of a reply: what was asked, and what the probes rested on. `request` is as it should
 * be shown. The status, and what is needed, are those of the `chief` probe. */
json_t *ump_inquiry_json(const ump_inquiry *inquiry, const ump_request *request,
                         const ump_probe *chief);

/* Returns `data`, or else releases it and gives the fault that stopped the inquiry. `answered` is
 * false if there is a fault already, so that NULL is not for want of memory. */
json_t *ump_inquiry_end(ump_inquiry *inquiry, bool answered, json_t *data, ump_error **error);

#endif
