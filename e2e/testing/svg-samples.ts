/** One flag, red on the left and blue on the right, in the ways that programs write an SVG. */

const SVG = 'xmlns="http://www.w3.org/2000/svg"';
const XHTML = 'xmlns="http://www.w3.org/1999/xhtml"';

const square = (x, side, fill) =>
  `<rect x="${x}" width="${side}" height="${side}" fill="${fill}"/>`;
const flag = (side) => square(0, side, '#f00') + square(side, side, '#03f');

/** Each way to run a script or to fetch asks for an address with `pried` in it. */
const prying = (namespace) => `<?xml-stylesheet href="/pried.css"?>
  <svg ${namespace} viewBox="0 0 200 100" onload="fetch('/pried-on-load')">
    <script>fetch('/pried-by-script')</script>
    <style>@import url(/pried-import.css);</style>
    <image href="/pried.png" width="1" height="1" onerror="fetch('/pried-on-error')"/>
    <use href="/pried.svg#a"/>
    <foreignObject width="1" height="1"><img ${XHTML} src="/pried-img.png"/></foreignObject>
    ${flag(100)}
  </svg>`;

export const FLAGS = {
  'draw.io': `<svg ${SVG} width="200px" height="100px">${square(0, 100, '#f00')}
    <switch><foreignObject x="100" width="100" height="100">
      <div ${XHTML} style="height: 100px; background: #03f"/>
    </foreignObject></switch></svg>`,
  poster: `<svg ${SVG} width="12000" height="12000">${flag(6000)}</svg>`,
  'no namespace': `<svg viewBox="0 0 2 1">${flag(1)}</svg>`,
  'small on a page of A4': `<!-- ${'<By> a licence. '.repeat(5000)} -->
    <svg ${SVG} width="210mm" height="297mm">${flag(6)}</svg>`,
  'in percent': `\ufeff<svg ${SVG} width="100%" style="max-width: 90px" viewBox="0 0 20 10">${flag(10)}</svg>`,
  'no size': `<svg ${SVG}>${flag(400)}</svg>`,
  Illustrator: `<?xml version="1.0" encoding="iso-8859-1"?>
    <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "/pried.dtd" [
      <!ENTITY ns_svg "http://www.w3.org/2000/svg"> <!ENTITY st0 "#03f">
    ]>
    <svg xmlns="&ns_svg;" width="2in" height="1in">${square(0, 96, '#f00')}${square(96, 96, '&st0;')}</svg>`,
  'undeclared prefixes': `<svg ${SVG} viewBox="0 0 2 1" inkscape:version="1.3"><sodipodi:namedview/>
    <!-- a -- b --><title>A&nbsp;flag</title><defs><g id="a">${flag(1)}</g></defs><use xlink:href="#a"/></svg>`,
  'UTF-16': Buffer.from(`\ufeff<svg ${SVG} viewBox="0 0 2 1">${flag(1)}</svg>`, 'utf16le'),
  prying: prying(SVG),
  'prying, with no namespace': prying(''),
};
