// bundle.js supplies these.
declare const PACKED_MODULE: string;
declare const WORKER_SCRIPT: string;
declare const NOTICES: Record<string, string>;
/** The files of each starter ruleset, by name. */
declare const STARTERS: Record<string, Record<string, string>>;
declare const VERSION: string;
