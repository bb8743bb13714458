/** A time in RFC 3339 form, which `new Date` reads. In the year 1 it is unknown. */
export type Time = string;

/** Bytes in standard base64, with no `data:` prefix. */
export type Base64 = string;
