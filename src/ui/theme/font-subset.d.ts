declare module '*.woff2?subset=plain' {
  const url: string;
  export default url;
}

declare module '*.woff2?subset=accents' {
  const url: string;
  export default url;
}
