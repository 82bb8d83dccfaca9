import { Lexer, type MarkedToken, type Token } from "marked";
import { type ComponentChildren, h, type VNode } from "preact";
import { Scroller } from "./table.js";

const SAFE_LINK = /^(https?:|mailto:)/i;
/** The page's own headings come first. */
const HEADING_OFFSET = 2;

const plain = (text: string): string => text.replace(/\s+/g, " ");
/** The parser is given nothing but an entity such as `&amp;`. The bar keeps it from dropping a space. */
const decoded = (text: string): string =>
  text.replace(/&#?\w+;/g, (entity) => {
    const characters = new DOMParser().parseFromString(`|${entity}`, "text/html").body.textContent.slice(1);
    // It would also read the start of an unknown name, as in `&notes;`.
    return characters.length > 2 ? entity : characters;
  });
const all = (tokens: Token[] = []): ComponentChildren => tokens.map((token) => one(token as MarkedToken));

/** Only the elements named here are ever made, so raw HTML stays text. An image is a link, as the page loads none. */
function one(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "heading":
      return h(`h${Math.min(6, token.depth + HEADING_OFFSET)}`, null, all(token.tokens));
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return h(token.type, null, all(token.tokens));
    case "br":
    case "hr":
      return h(token.type, null);
    case "list":
      return token.ordered ? <ol start={Number(token.start)}>{all(token.items)}</ol> : <ul>{all(token.items)}</ul>;
    case "list_item":
      return <li>{all(token.tokens)}</li>;
    case "code":
      return <pre>{token.text.split("\n").map((line) => [line.replaceAll("\t", "    "), <br />])}</pre>;
    case "codespan":
      return <code>{plain(token.text)}</code>;
    case "link":
    case "image":
      if (!SAFE_LINK.test(token.href)) return plain(token.raw);
      return (
        <a href={decoded(token.href)} target="_blank" rel="noopener noreferrer nofollow">
          {token.text ? all(token.tokens) : token.href}
        </a>
      );
    case "table":
      return (
        <Scroller label="Table">
          <table>
            <thead>
              <tr>
                {token.header.map((cell) => (
                  <th class="text">{all(cell.tokens)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {token.rows.map((row) => (
                <tr>
                  {row.map((cell) => (
                    <td>{all(cell.tokens)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      );
    case "text":
      return token.tokens ? all(token.tokens) : decoded(plain(token.raw));
    case "escape":
      return token.text;
    case "html":
      return token.block ? <p>{plain(token.raw)}</p> : plain(token.raw);
    case "checkbox":
      return token.raw;
    default:
      return null;
  }
}

export const Markdown = ({ text }: { text: string }): VNode => <div class="markdown">{all(Lexer.lex(text))}</div>;
