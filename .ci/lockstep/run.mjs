// Prints the hashes of the WebAssembly build that the first argument names.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const hash = (rowMajor) => BigInt.asUintN(64, instance.exports.hash(rowMajor)).toString(16).padStart(16, "0");
console.log(hash(1), hash(0));
