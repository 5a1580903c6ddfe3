<tileset name="sheet" tilewidth="8" tileheight="8" spacing="2" margin="1">
 <image source="sheet.png" width="30" height="20"/>
</tileset>
