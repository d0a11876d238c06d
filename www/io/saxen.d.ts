declare module "saxen" {
  type Decode = (text: string) => string;

  export class Parser {
    on(
      event: "openTag",
      take: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): void;
    on(event: "closeTag", take: (name: string) => void): void;
    on(event: "text", take: (text: string, decode: Decode) => void): void;
    write(xml: string): void;
  }
}
