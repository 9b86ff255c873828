"""No file makes amble reach the network, run a program, or copy a private file into a bake.

Every address here is that of the test's own listener, on the loopback interface.
"""

import json
import os
import socketserver
import struct
import threading

import dummies
from embedding import start_embedder
from harness import Bake, CommandTest
from PIL import Image, TiffImagePlugin

SECRET = b"a private key: 0123456789abcdefghijklmnopqrstuvwxyz\n" * 4
CORNERS = struct.pack("<9f", -9, 0, -9, 0, 0, 9, 9, 0, -9)
GDAL_METADATA_TAG = 42112
TRIANGLE = "v 0 0 0\nv 0 0 1\nv 1 0 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"


class Listening(CommandTest):
    def setUp(self):
        super().setUp()
        self.calls = []

        def answer(connection, *_):
            self.calls.append(connection.recv(200).split(b"\r")[0])
            connection.sendall(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")

        server = socketserver.TCPServer(("127.0.0.1", 0), answer)
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.host = f"127.0.0.1:{server.server_address[1]}"
        self.url = f"http://{self.host}/x"
        self.gdal_names = [self.url, f"/vsicurl/{self.url}", f"/vsicurl_streaming/{self.url}",
                           f'NETCDF:"{self.url}":z', f"/vsizip//vsicurl_streaming/{self.url}.zip/a"]
        self.direct = os.environ | {"no_proxy": "*"}
        self.do = start_embedder(self, env=self.direct)

    def assert_no_calls(self):
        calls, self.calls[:] = self.calls[:], []
        self.assertEqual(calls, [])


class Network(Listening):
    def test_elevation_files_that_name_an_address(self):
        grey = Image.new("L", (4, 4), 7)
        for name in "a.png", "a.tif", "a.jpg", "a.bmp":
            grey.save(self.folder / name)
        self.write("a.xyz", "0 1 5\n1 1 5\n0 0 5\n1 0 5\n")
        self.write("b.hdr", "ncols 2\nnrows 2\nnbits 8\n")
        self.write("b.bil", "abcd")
        for address in self.gdal_names:
            tags = TiffImagePlugin.ImageFileDirectory_v2()
            tags[GDAL_METADATA_TAG] = ('<GDALMetadata><Item name="OVERVIEW_FILE" '
                                       f'domain="OVERVIEWS">{address}</Item></GDALMetadata>')
            grey.save(self.folder / "tagged.tif", tiffinfo=tags)
            with self.subTest(address, name="tagged.tif"):
                self.assertEqual(self.do("ground", "tagged.tif"), "ok")
                self.assert_no_calls()
            for name in "a.png", "a.tif", "a.jpg", "a.bmp", "a.xyz", "b.bil":
                self.write(f"{name}.aux.xml",
                           f"<PAMDataset><SRS>{address}</SRS><GeoTransform>0,1,0,0,0,-1"
                           '</GeoTransform><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">'
                           f"{address}</MDI></Metadata></PAMDataset>")
                with self.subTest(address, name=name):
                    before = self.files()
                    self.assertEqual(self.do("ground", name), "ok")
                    self.assert_no_calls()
                    self.assertEqual(self.files(), before)

    def test_side_files_and_drivers_that_would_follow_one(self):
        Image.new("L", (4, 4), 7).save(self.folder / "a.tif")
        self.write_grid("g.asc", [[1, 2], [3, 4]])
        for address in self.gdal_names:
            virtual = ('<VRTDataset rasterXSize="4" rasterYSize="4"><VRTRasterBand dataType="Byte" '
                       f'band="1"><SimpleSource><SourceFilename>{address}</SourceFilename>'
                       "</SimpleSource></VRTRasterBand></VRTDataset>")
            for name in "virtual.tif", "a.tif.msk", "a.tif.ovr":
                self.write(name, virtual)
            self.write("g.prj", address)
            self.assertIn("not a GeoTIFF", self.do("ground", "virtual.tif"))
            self.assertEqual(self.do("ground", "a.tif"), "ok")
            self.assertIn("is not a coordinate system", self.do("ground", "g.asc"))
            self.write_scene(terrain={"file": address})
            self.assertIn("No such file", self.do("bake", "scene.json", "a.glb"))
        self.write("tiles.xml", f'<GDAL_WMS><Service name="TMS"><ServerUrl>{self.url}</ServerUrl>'
                                "</Service></GDAL_WMS>")
        self.assertIn("not a GeoTIFF", self.do("ground", "tiles.xml"))
        self.assert_no_calls()

    def test_models_that_name_an_address(self):
        person = json.loads(dummies.person())
        self.write("buffer.gltf", json.dumps(
            person | {"buffers": [{"uri": f"{self.url}.bin", "byteLength": 4}]}))
        self.assertIn("missing", self.do("rig", "buffer.gltf"))
        self.write("a.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1">'
                            f'<image href="{self.url}" width="1" height="1"/></svg>')
        self.write("image.gltf", json.dumps(person | {
            "images": [{"uri": f"{self.url}.png"}, {"uri": "a.svg"}],
            "textures": [{"source": 0}, {"source": 1}]}))
        self.write("dog.urdf", f'<!DOCTYPE robot SYSTEM "{self.url}" [<!ENTITY % a SYSTEM '
                               f'"{self.url}"> %a;]>'
                   + dummies.dog().replace("package://dog_parts/mast.obj", f"{self.url}.obj"))
        self.write("rig.json", json.dumps({"$schema": self.url, "model": "image.gltf"}))
        for name in "image.gltf", "dog.urdf", "rig.json":
            self.assertEqual(self.do("rig", name), "ok")
        self.write("a.mtl", f"newmtl m\nmap_Kd {self.url}.png\n")
        self.write("a.obj", f"mtllib {self.url}.mtl\nmtllib a.mtl\n{TRIANGLE}")
        self.assertEqual(self.do("ground", "a.obj"), "ok")
        self.assert_no_calls()

    def test_a_videos_name_is_no_protocol_option_or_command(self):
        folder = self.folder / f"tcp:/{self.host}"
        folder.mkdir(parents=True)
        names = [f"tcp://{self.host}/a.mp4", "-version.mp4", "pipe:1.gif", "FILE %d|b.mp4",
                 "$(touch ran) ;'\".gif"]
        for name in names:
            self.assertEqual(self.do("film", "-", name), "ok")
        self.assertCountEqual(self.files(), map(os.path.normpath, names))
        self.assert_no_calls()


class PrivateFiles(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "model").mkdir()
        for name in "key", "key.bin":
            (self.folder / name).write_bytes(SECRET)
        self.do = start_embedder(self)

    def bake_with(self, **scene):
        self.write_scene(duration=0.1, **scene)
        said = self.do("bake", "scene.json", "a.glb")
        if said == "ok":
            self.assertNotIn(SECRET[:16], (self.folder / "a.glb").read_bytes())
        return said

    def write_model(self, uri, length=36, **more_attributes):
        """Its mesh is three points, which any bytes can be."""
        self.write("model/a.gltf", json.dumps({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0} | more_attributes}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
                          {"bufferView": 0, "componentType": 5121, "type": "VEC4",
                           "count": length // 4}],
            "bufferViews": [{"buffer": 0, "byteLength": length}],
            "buffers": [{"uri": uri, "byteLength": length}]}))

    def test_as_a_buffer(self):
        for name in "model/.config/key.bin", "model/.key.bin", "model2/key.bin":
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(SECRET)
        for link, target in ("link.bin", "../key"), ("other.bin", "../key.bin"), ("up", ".."):
            (self.folder / "model" / link).symlink_to(target)
        for uri in ["../key", "link.bin", "../key.bin", "other.bin", "up/key.bin", "%2E%2E/KEY.bin",
                    f"{self.folder}/key.bin", f"file://{self.folder}/key.bin", "../model2/key.bin",
                    ".config/key.bin", ".key.bin"]:
            with self.subTest(uri):
                self.write_model(uri, len(SECRET))
                self.assertRegex(self.do("ground", "model/a.gltf"),
                                 f"{uri}: (a buffer must be|it lies outside)")

    def test_a_true_buffer_may_lie_below_be_longer_or_be_linked_with_its_model(self):
        for folder in "model/data", ".installed":
            (self.folder / folder).mkdir()
        for name in "model/data/a.bin", "model/a.bin":
            (self.folder / name).write_bytes(CORNERS + bytes(999))
        for uri in "data/a.bin", f"{self.folder}/model/a.bin", "../model/a.bin", "a.bin":
            self.write_model(uri)
            self.assertEqual(self.do("ground", "model/a.gltf"), "ok")
        for name in "a.gltf", "a.bin":
            (self.folder / ".installed" / name).symlink_to(f"../model/{name}")
        self.assertEqual(self.do("ground", ".installed/a.gltf"), "ok")
        (self.folder / "model").rename(self.folder / ".cache")
        self.assertEqual(self.do("ground", ".cache/a.gltf"), "ok")

    def test_a_bake_holds_only_what_belongs_to_vertices(self):
        (self.folder / "model/a.bin").write_bytes(CORNERS + SECRET)
        bake = "bake --terrain model/a.gltf --duration 0.1 --with-ground -o a.glb"
        self.write_model("a.bin", len(CORNERS + SECRET))
        self.amble(bake)
        self.assertNotIn(SECRET[:16], (self.folder / "a.glb").read_bytes())
        self.write_model("a.bin", len(CORNERS + SECRET), _MORE=1)
        self.assert_refused(bake, "_MORE has 61 items for 3 vertices")

    def test_as_a_picture_that_has_no_signature(self):
        Image.frombytes("L", (len(SECRET), 1), SECRET).save(self.folder / "record", "tga")
        (self.folder / "model/skin.tga").symlink_to("../record")
        self.write("model/a.gltf", json.dumps(json.loads(dummies.person()) | {
            "images": [{"uri": "skin.tga"}], "textures": [{"source": 0}]}))
        self.assertEqual(self.bake_with(walkers=[{"rig": "model/a.gltf"}]), "ok")
        self.assertNotIn("images", Bake(self.folder / "a.glb").json)

    def test_as_a_picture_or_a_mesh(self):
        for ending in "png", "jpg", "tga", "stl", "obj", "ply", "dae", "glb":
            (self.folder / f"model/link.{ending}").symlink_to("../key")
        (self.folder / "model/signed.png").write_bytes(b"\x89PNG\r\n\x1a\n" + SECRET)
        names = ["../key", *(path.name for path in (self.folder / "model").iterdir())]
        self.write("model/a.gltf", json.dumps(json.loads(dummies.person()) | {
            "images": [{"uri": name} for name in names],
            "textures": [{"source": index} for index in range(len(names))]}))
        self.assertEqual(self.bake_with(walkers=[{"rig": "model/a.gltf"}]), "ok")
        mast = '<link name="mast">'
        visuals = "".join(f'<visual><geometry><mesh filename="{name}"/></geometry></visual>'
                          for name in names)
        self.write("model/a.urdf", dummies.dog().replace(mast, mast + visuals))
        self.assertEqual(self.bake_with(walkers=[{"rig": "model/a.urdf"}]), "ok")

    def test_as_an_xml_entity(self):
        entity = f'<!DOCTYPE robot [<!ENTITY key SYSTEM "file://{self.folder}/key">]>'
        self.write("a.urdf", entity + dummies.dog().replace('name="dog"', 'name="&key;"'))
        self.assertRegex(self.bake_with(walkers=[{"rig": "a.urdf"}]), "line 1.*external entity")
