// To be loaded lazily. A bundle's lazy chunk of a CommonJS package has no named exports, and one of this file has.
export { SaxesParser } from "saxes";
