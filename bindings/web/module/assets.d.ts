/** The bundler embeds these: the first in base64, the second as it is. */
declare module "*.zst" {
  const base64: string;
  export default base64;
}
declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.gz" {
  const base64: string;
  export default base64;
}
