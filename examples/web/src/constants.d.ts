// bundle.js supplies these.
declare const PACKED_MODULE: string;
declare const WORKER_SCRIPT: string;
declare const NOTICES: Record<string, string>;
declare const VERSION: string;
