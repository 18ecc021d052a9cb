// What bundle.js makes of the files that are not scripts.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.json" {
  /** Of a whole folder: each file's entries, by the file's name without its ending. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- each folder has its own shape
  const files: Record<string, Record<string, any>>;
  export default files;
}
