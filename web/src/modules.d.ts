// What build.js makes of the files that are not scripts.

declare module "*.css" {
  const text: string;
  export default text;
}
