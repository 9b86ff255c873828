// Uses the playground as people do: by keys and a mouse, by touch, and with their own files.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, afterEach, before, describe, it } from "node:test";

import {
  drop,
  launch,
  noticeOnceOpened,
  pixels,
  play,
  ROOT,
  screenshot,
  serve,
  visit,
} from "./browser.mjs";
import { puppet, puppetWithStray, statue, worm } from "./models.mjs";

const DESKTOP = { viewport: { width: 840, height: 500 }, deviceScaleFactor: 0.5 };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const DRACO = `${ROOT}../shared/corpus/rigs/gltf/Mech_draco.glb`;

const isRed = ([r, g, b]) => r > 90 && g < 0.35 * r && b < 0.35 * r;
const isPink = ([r, g, b]) => r > 150 && b > g + 25 && r > g + 40;
const isGrass = ([r, g, b]) => g > r && g > b + 20;
const isSky = ([r, , b]) => b > 170 && b > r + 25;
const gap = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const turnFrom = (a, b) => ((b - a + 540) % 360) - 180;

let server, browser, page, assertQuiet;

const read = (look) => page.evaluate(`(${look})(window.playground)`);
const stateAfter = async (seconds) => (await play(page, seconds)).at(-1);
const shareOf = async (kind) => (await pixels(page)).filter(kind).length / 96 ** 2;
const control = (role, name) => page.getByRole(role, { name, exact: true });

async function holding(keys, seconds) {
  for (const key of keys) await page.keyboard.down(key);
  const state = await stateAfter(seconds);
  for (const key of keys) await page.keyboard.up(key);
  return state;
}

/** It travels, and each foot swings, lands on the ground, and stays where it landed. */
function assertWalks(moments) {
  const { height, legs } = moments[0];
  assert.ok(gap(moments[0].position, moments.at(-1).position) > 0.5 * height, "it travels");
  legs.forEach((_, leg) => {
    const track = moments.map((moment) => moment.legs[leg]);
    const moves = (planted) =>
      track.flatMap((foot, i) =>
        foot.planted === planted && track[i + 1]?.planted === planted
          ? [gap(foot, track[i + 1]) / height]
          : [],
      );
    // An ankle rises and moves a little as its foot rolls, at each end of a stance.
    const held = moves(true).sort((a, b) => a - b);
    assert.ok(held[Math.floor(held.length / 4)] < 0.001, "a planted foot stays");
    assert.ok(Math.max(...moves(false)) > 0.05, "a lifted foot swings");
    for (const { planted, over } of track)
      assert.ok(!planted || (over > 0 && over < 0.25 * height), "a planted foot is on the ground");
  });
}

function onDevice(device) {
  before(
    async () => ({ page, assertQuiet } = await visit(browser, `${server.address}?seed=1`, device)),
  );
  afterEach(() => assertQuiet());
  after(() => page.close());
}

describe("the playground", () => {
  before(async () => {
    server = await serve();
    browser = await launch();
  });
  after(async () => {
    await browser?.close();
    server?.stop();
  });

  describe("with keys and a mouse", () => {
    onDevice(DESKTOP);

    it("opens on the mech, walking over hills", async () => {
      assert.ok(await page.isHidden("#curtain"));
      assertWalks(await play(page, 5));
      assert.ok(await control("radio", "mech").isChecked());
      // The readout changes only a few times in each real second, and then only with a frame.
      await page.waitForTimeout(1000);
      await play(page, 0.1);
      assert.match(await page.textContent("#pace"), /^walk at \d/);
      assert.ok((await shareOf(isGrass)) > 0.15);
      assert.ok((await shareOf(isSky)) > 0.05);
      await screenshot(page, "desktop");
    });

    it("drives while keys are held", async () => {
      await page.keyboard.press("Space");
      assert.ok((await stateAfter(5)).standing);
      const walking = await holding(["w", "a"], 3);
      assert.ok(walking.velocity.speed > 1 && walking.velocity.turn > 10);
      const running = await holding(["Shift", "ArrowUp"], 4);
      assert.ok(running.velocity.speed > 1.3 * walking.velocity.speed);
      const backing = await holding(["s", "d", "q"], 6);
      assert.ok(
        backing.velocity.speed < 0 && backing.velocity.turn < 0 && backing.velocity.strafe > 0,
      );
      assert.ok((await stateAfter(5)).standing);
      await page.keyboard.press("j");
      assert.ok((await play(page, 3)).some((moment) => moment.airborne));
    });

    it("orbits and zooms", async () => {
      const look = () =>
        read(({ view }) => [view.camera.heading, view.camera.controls.getDistance()]);
      const [heading, distance] = await look();
      await page.mouse.move(200, 150);
      await page.mouse.down();
      await page.mouse.move(230, 150);
      await page.mouse.up();
      await page.keyboard.press("-");
      const [dragged, farther] = await look();
      assert.ok(dragged < heading - 5 && farther > distance);
      await page.keyboard.press(".");
      await page.mouse.wheel(0, -300);
      await page.waitForFunction(
        (was) => window.playground.view.camera.controls.getDistance() < was,
        farther,
        { polling: 50 },
      );
      assert.ok((await look())[0] > dragged);
    });

    it("has the robot's ten joints on the keys 0 to 9", async () => {
      await page.keyboard.press("9");
      assert.equal(await page.textContent("#notice-text"), "The mech has no head.");
      await control("radio", "robot").click();
      assert.equal(await shareOf(isPink), 0);
      const look = () =>
        read(({ session: { puppeteer, troop } }) => {
          const { role, rest } = troop.body.rig.joints[puppeteer.joint];
          return { role, side: Math.sign(Math.round(100 * rest[3])), ...puppeteer.dial };
        });
      const found = [];
      for (const key of "0123456789") {
        await page.keyboard.press(key);
        const { role, side, angle, high } = await look();
        const isFree = angle + 5 < high;
        await page.keyboard.press(isFree ? "ArrowRight" : "ArrowLeft");
        assert.ok(Math.abs((await look()).angle - angle - (isFree ? 5 : -5)) < 0.1, `key ${key}`);
        found.push(`${role} ${side}`);
      }
      const pairs = ["shoulder", "elbow", "hip", "knee"].flatMap((role) => [
        `${role} 1`,
        `${role} -1`,
      ]);
      assert.deepEqual(found, ["spine 0", ...pairs, "head 0"]);
      assert.ok((await shareOf(isPink)) > 0.003, "the picked joint is lit");

      for (let i = 0; i < 6; i++) await page.keyboard.press("ArrowRight");
      assert.ok((await look()).angle > 25);
      await page.keyboard.press("Delete");
      await play(page, 1);
      assert.ok((await look()).angle < 15);
      await page.keyboard.press("Escape");
      assert.equal(await shareOf(isPink), 0);
      await control("button", "Release all").click();
      await page.keyboard.press("Space"); // after a click it still drives
      assert.ok((await stateAfter(2)).velocity.speed > 0);
      await control("switch", "Keep walking").click();
      assert.ok((await stateAfter(3)).standing);
      await control("switch", "Keep walking").click();
      assertWalks(await play(page, 4));
    });

    it("reaches its controls by Tab, and works them by keys", async () => {
      await page.focus("#view");
      const reached = [];
      for (let i = 0; i < 8; i++) {
        await page.keyboard.press("Tab");
        reached.push(
          await page.evaluate(() => document.activeElement.id || document.activeElement.value),
        );
        if (reached.at(-1) === "natural") await page.keyboard.press("ArrowRight");
      }
      assert.deepEqual(reached, [
        "jump",
        "robot",
        "open",
        "natural",
        "stroll",
        "hills",
        "army",
        "",
      ]);
      assert.ok((await read(({ session }) => session.troop.leader.style.stride)) > 1);
    });

    it("marches an army in a few draw calls, on new hills too", async () => {
      const calls = () => read(({ view }) => view.renderer.info.render.calls);
      const look = () =>
        read(({ session: { troop } }) => ({
          moving: troop.walkers.filter((walker) => walker.state.velocity.speed > 0.2).length,
          hills: troop.hills.ground.height(3, 3),
        }));
      await control("slider", "Army").fill("6");
      await play(page, 2);
      const before = await look();
      assert.equal(before.moving, 250);
      assert.equal(await page.textContent("#army-size"), "250 walkers");
      assert.match(await page.textContent("#cost"), /^Walking takes \d+\.\d+ ms a frame/);
      assert.ok((await calls()) < 70);
      await screenshot(page, "army");

      await control("button", "New hills").click();
      await play(page, 2);
      assert.equal((await look()).moving, 250);
      assert.notEqual((await look()).hills, before.hills);
      await control("slider", "Army").fill("0");
    });

    it("walks on past the edge of its hills", async () => {
      const period = await read(({ session: { troop } }) => {
        troop.leader.teleport({ x: 0, z: troop.hills.period / 2 - 1 }, 0);
        return troop.hills.period;
      });
      const moments = await play(page, 3);
      assert.ok(moments.every(({ velocity }) => velocity.speed > 0.2));
      assert.ok(moments.at(-1).position.z < -0.4 * period);
    });

    it("walks a dropped GLB, and shows its name as text", async () => {
      const name = '<img src="x.png"> & <b>.glb';
      assert.ok((await shareOf(isRed)) < 0.005);
      assert.equal(await drop(page, name, puppet()), "");
      assertWalks(await play(page, 4));
      assert.equal(await page.textContent("#about"), `2 legs · 1.8 m tall · ${name}`);
      assert.ok((await shareOf(isRed)) > 0.02, "it is drawn, with its texture");
      await screenshot(page, "dropped");
    });

    it("says why a file will not walk, and walks on", async () => {
      const outside = `${server.address}outside`;
      const files = [
        ["empty.glb", "", /^empty\.glb: it is empty/],
        ["photo.glb", "\x89PNG", /not a glTF file/],
        ["cut.glb", puppet().subarray(0, 5000), /cut short/],
        ["broken.gltf", '{"asset": ', /is damaged/],
        ["lost.glb", puppet((json) => (json.accessors = [])), /is damaged/],
        ["<i>statue.glb", statue(), /^<i>statue\.glb: .*no skeleton/],
        ["worm.glb", worm(), /^worm\.glb: .*legs/],
        [
          "split.glb",
          puppet((json) => (json.buffers[0].uri = outside)),
          /another file, ".*outside"/,
        ],
      ];
      for (const [name, bytes, message] of files)
        assert.match(await drop(page, name, bytes), message);
      assertWalks(await play(page, 3));
      assert.match(await page.textContent("#about"), /<b>\.glb$/);
      await control("button", "Dismiss").click();
      assert.ok(await page.isHidden("#notice"));

      const linked = puppet((json) => (json.images = [{ uri: outside }]));
      assert.match(
        await drop(page, "linked.glb", linked),
        /texture ".*outside" is not in the file/,
      );
    });

    it("leaves out a mesh that no bone moves", async () => {
      assert.match(await drop(page, "stray.glb", puppetWithStray()), /"Plinth" is left out/);
      assertWalks(await play(page, 4));
      assert.equal(await page.textContent("#about"), "2 legs · 1.8 m tall · stray.glb");
    });

    it("decodes Draco", { skip: !existsSync(DRACO) && `there is no ${DRACO}` }, async () => {
      await drop(page, "draco.glb", readFileSync(DRACO));
      assertWalks(await play(page, 5));
      assert.match(await page.textContent("#about"), /draco\.glb$/);
    });
  });

  describe("by touch, on a phone", () => {
    let screen;
    const touch = (type, ...points) =>
      screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
    const middleOf = async (selector) => {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return [x + width / 2, y + height / 2];
    };
    onDevice(PHONE);

    it("goes where the stick points, and jumps with the other thumb", async () => {
      screen = await page.context().newCDPSession(page);
      const [x, y] = await middleOf("#stick");
      await touch("touchStart", [x + 36, y]);
      const { heading, velocity } = await stateAfter(5);
      const right = (await read(({ view }) => view.camera.heading)) - 90;
      assert.ok(Math.abs(turnFrom(right, heading)) < 10 && velocity.speed > 1);
      await screenshot(page, "phone");
      await touch("touchStart", [x + 36, y], await middleOf("#jump"));
      assert.ok((await play(page, 3)).some((moment) => moment.airborne));
      await touch("touchEnd");
      assert.ok((await stateAfter(5)).standing);
    });

    it("orbits with one finger and zooms with two", async () => {
      const heading = await read(({ view }) => view.camera.heading);
      await touch("touchStart", [150, 150]);
      await touch("touchMove", [200, 150]);
      await touch("touchEnd");
      assert.ok((await read(({ view }) => view.camera.heading)) < heading - 5);
      await touch("touchStart", [150, 150], [210, 150]);
      await touch("touchMove", [120, 150], [240, 150]);
      await touch("touchEnd");
      assert.ok((await read(({ view }) => view.camera.controls.getDistance())) < 0.9);
    });

    it("poses a joint, and opens a file with the button", async () => {
      await control("button", "1: left shoulder").tap();
      await play(page, 0.1);
      await page.locator("#angle").tap({ position: { x: 30, y: 10 } });
      await play(page, 0.1);
      assert.match(await page.textContent("#joint-name"), /^left shoulder -\d\d+°$/);

      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.tap("#open")]);
      await chooser.setFiles({ name: "mine.glb", mimeType: "model/gltf-binary", buffer: puppet() });
      assert.equal(await noticeOnceOpened(page), "");
      assertWalks(await play(page, 4));
      assert.match(await page.textContent("#about"), /mine\.glb$/);
      const overflow = await page.$eval("#panel", (panel) => panel.scrollWidth - panel.clientWidth);
      assert.equal(overflow, 0);
    });
  });

  it("runs by the browser's own clock, even from a disk", async () => {
    const address = `file://${ROOT}web/playground/dist/index.html`;
    const small = { viewport: { width: 160, height: 200 }, prepare: () => {} };
    ({ page, assertQuiet } = await visit(browser, address, small));
    await page.waitForFunction(() => window.playground.session.troop.world.time > 0.1);
    assertQuiet();
    await page.close();
  });

  it("says what a browser lacks", async () => {
    const lacks = [
      [() => (HTMLCanvasElement.prototype.getContext = () => null), /WebGL 2/],
      [() => (WebAssembly.validate = () => false), /SIMD/],
      [() => delete window.WebAssembly, /WebAssembly/],
    ];
    for (const [prepare, message] of lacks) {
      ({ page, assertQuiet } = await visit(browser, server.address, { prepare }));
      assert.match(await page.getByRole("alert").innerText(), message);
      assertQuiet();
      await page.close();
    }
  });
});
