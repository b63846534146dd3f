MATCH (v:TextVector) WHERE v.key IN $rows
DELETE v
